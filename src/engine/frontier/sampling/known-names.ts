// Names that common software uses. They save a few requests on such a site. A site with other names is learnt from its pages.

const VIEW_PARAMETER =
  /^(filter|facet|sort|order|dir$|colou?r|size|brand|price|m(in|ax)_?price|material|rating|limit$|per_?page|query_type|product_list_|prefn|refine|replytocom$|print(able)?$)/i;
const PAGING_PARAMETER = /^(.*[-_])?(page|paged|pg|pagefrom|pageuntil|start|offset|cursor|after|before)$/i;
/** Each names its software, since `?action=info&id=7` may well be a product on another site. */
const TOOL_URLS = [
  /\/index\.php\?title=[^&]*&(.*&)?(action=(edit|history|info|raw|credits)(&|$)|(oldid|diff)=|redirect=no)|[/=]Special(:|%3A)/,
  /\/doku\.php\?(.*&)?(do=(edit|revisions|backlink|recent|diff|media|index|login|register|resendpwd|admin)(&|$)|idx=)|\/lib\/exe\/detail\.php\?/,
  /\/wp-login\.php\?|\?title=[^&]*&returnto=/,
];
const INDEX_URL =
  /(^[^?]*\/|[?&]title=)Special(:|%3A)SpecialPages(?!.*&(returnto|printable))|[?&](do=index|idx=[^&]*)$/;
/** MediaWiki's name for its list of all pages, in its most used languages. */
const ALL_PAGES = encodeURI(
  "AllPages|Alle_Seiten|Toutes_les_pages|Todas|TutteLePagine|AllePaginas|Wszystkie_strony|Todas_as_páginas|Alla_sidor|Все_страницы|ページ一覧|所有页面",
).replaceAll("%7C", "|");
const PAGE_LIST = new RegExp(`^[^&]*(:|%3A)(${ALL_PAGES})($|[?&]from=[^&]*$)`);

/** Whether a parameter usually filters or sorts a list, or opens a form on a page. */
export const isViewParameter = (name: string): boolean => VIEW_PARAMETER.test(name) && !PAGING_PARAMETER.test(name);

/** Whether a parameter usually leads to a further page of a list. */
export const isPagingParameter = (name: string): boolean => PAGING_PARAMETER.test(name) && !/per[-_]?page/i.test(name);

/** Whether a URL is usually an edit form, a history or another page of the software itself. */
export const isToolUrl = (url: string): boolean => TOOL_URLS.some((pattern) => pattern.test(url));

/** A wiki's own index is a tool page too, but it is the only way to the pages that no other page links. */
export const isIndexUrl = (url: string): boolean => INDEX_URL.test(url);

/** Whether a URL is a part of MediaWiki's list of all pages. */
export const isPageList = (url: string): boolean => PAGE_LIST.test(url);
