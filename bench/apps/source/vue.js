// A blog. Each route gets its data with a POST, as from GraphQL, and its templates are compiled in the browser.
import { createApp } from "vue";
import { createRouter, createWebHistory } from "vue-router";

const Post = {
  data: () => ({ item: null }),
  async created() {
    const body = JSON.stringify({ id: this.$route.params.id ?? 0 });
    this.item = await (await fetch("/api/query", { method: "POST", body })).json();
    document.title = this.item.title;
  },
  template: `<main v-if="item">
    <h1>{{ item.title }}</h1>
    <p v-for="text in item.paragraphs">{{ text }}</p>
    <nav><router-link v-for="other in item.related" :to="'/items/' + other">Post {{ other }}</router-link></nav>
  </main>`,
};

const routes = ["/", "/items/:id"].map((path) => ({ path, component: Post }));
createApp({ template: `<header><router-link to="/">Blog</router-link></header><router-view />` })
  .use(createRouter({ history: createWebHistory(), routes }))
  .mount("#app");
