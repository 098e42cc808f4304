// A catalogue of web components, all in shadow DOM. Each route reads the site's settings first, and then its data.
import { html, LitElement, nothing } from "lit";

const getJson = async (url) => (await fetch(url)).json();

class Catalogue extends LitElement {
  static properties = { item: { state: true } };

  async firstUpdated() {
    const { items } = await getJson("/api/settings.json");
    this.item = await getJson(`${items}/${location.pathname.split("/")[2] ?? 0}.json`);
    document.title = this.item.title;
  }

  render() {
    if (!this.item) return nothing;
    const { title, paragraphs, related } = this.item;
    return html`<header><a href="/">Catalogue</a></header>
      <main>
        <h1>${title}</h1>
        ${paragraphs.map((text) => html`<p>${text}</p>`)}
        <nav>${related.map((other) => html`<a href="/items/${other}">Part ${other}</a> `)}</nav>
      </main>`;
  }
}

customElements.define("parts-catalogue", Catalogue);
document.getElementById("app").append(new Catalogue());
