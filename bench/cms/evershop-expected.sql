-- The enabled products, pages and posts, and the listings that have any. A category's further pages are left out: EverShop links them with href="#".
select '/' union all select '/blog'
union all select request_path from url_rewrite where entity_uuid in (
  select uuid from product where status and visibility
  union select uuid from cms_page where status
  union select c.uuid from category c join product p using (category_id) where c.status and p.status and p.visibility
  union select uuid from blog_post where status = 1
  union select c.uuid from blog_category c join blog_post p on p.category_id = c.blog_category_id where p.status = 1
  union select uuid from blog_tag join blog_post_tag on tag_id = blog_tag_id);
