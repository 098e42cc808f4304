import type { RuleExamples } from "./example";
import { afterHead } from "./example";

export const examples: Record<string, RuleExamples> = {
  "title-missing": {
    fails: { title: null, body: "<svg><title>Cart</title></svg>" },
    passes: { title: "0", body: "<svg><title>Cart</title></svg>" },
  },
  "title-multiple": {
    fails: { head: "<title>Another</title>" },
    passes: { body: "<svg><title>Cart</title></svg>" },
  },
  "title-outside-head": {
    fails: { title: null, body: "<title>Walking boots for wet and rocky ground</title>" },
    passes: {
      title: null,
      edit: afterHead("<title>Walking boots for wet and rocky ground</title>"),
      body: "<svg><title>Cart</title></svg>",
    },
  },
  "title-duplicate": {
    fails: { all: { title: "Walking boots for wet and rocky ground" } },
    passes: {
      title: "Walking boots for wet and rocky ground",
      site: { "/b": { title: "Walking boots for wet and rocky ground", lang: "de" } },
    },
  },
  "title-long": {
    fails: { title: "Walking boots for wet and rocky ground, in all sizes and every colour" },
    passes: { title: "i".repeat(60) },
  },
  "title-short": {
    fails: { title: "Boots | Hill Gear" },
    passes: { title: "雨の日の岩場でも滑りにくい登山靴の選び方" },
  },
  "title-wide": {
    fails: { title: "WARM WOMEN'S WALKING BOOTS FOR WET MOUNTAIN WEEKENDS" },
    passes: { title: "Warm women's walking boots for wet mountain weekends" },
  },
  "title-equals-h1": {
    fails: { title: "Walking boots for wet and rocky ground", h1: "Walking boots for wet and rocky ground" },
    passes: { title: "Walking boots for wet ground | Hill Gear", h1: "Walking boots for wet ground" },
  },
  "title-equals-description": {
    fails: { title: "Walking boots for wet and rocky ground", description: "Walking boots for wet and rocky ground" },
    passes: {
      title: "Walking boots for wet and rocky ground",
      description: "Walking boots for wet and rocky ground, in all sizes",
    },
  },
  "description-missing": {
    fails: { description: " " },
    passes: { edit: ['name="description"', 'NAME="Description"'] },
  },
  "description-multiple": {
    fails: { head: '<meta name="description" content="Another">' },
    passes: { head: '<meta itemprop="description" content="Another">' },
  },
  "description-outside-head": {
    fails: { description: null, body: `<meta name="description" content="${"Boots for rough ground. ".repeat(4)}">` },
    passes: {
      description: null,
      body: `<meta itemprop="description" content="${"Boots for rough ground. ".repeat(4)}">`,
    },
  },
  "description-duplicate": {
    fails: { all: { description: "Boots for rough ground. ".repeat(4) } },
    passes: { all: { description: null } },
  },
  "description-long": {
    fails: { description: "i".repeat(161) },
    passes: { description: "i".repeat(160) },
  },
  "description-wide": {
    fails: { description: `${"WARM WOMEN'S WALKING BOOTS FOR WET MOUNTAIN WEEKENDS. ".repeat(2)}SEND THEM HOME NOW.` },
    passes: { description: `${"Warm women's walking boots for wet mountain weekends. ".repeat(2)}Send them home now.` },
  },
  "description-short": {
    fails: { description: "Boots." },
    passes: { description: "i".repeat(70) },
  },
  "title-vague": { fails: { title: "Untitled Document" }, passes: { title: "Home brewing" } },
  "title-unfilled": {
    fails: { title: "{{ page.title }} | Walking gear for the hills" },
    passes: { title: "How to use {{ page.title }} in a layout | Hill Gear", h1: "How to use {{ page.title }}" },
  },
  "title-stuffed": {
    fails: { title: "Boots, cheap boots, best boots, buy boots" },
    passes: { title: "Boots: walking boots and work boots" },
  },
};
