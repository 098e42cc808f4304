// What `import … from "sitewalk"` gives. Its public types are in declarations.d.txt.
// `crawl` is type-checked with the CLI, and `read` with the Worker, whose page reader it runs.
export { Problem as SitewalkError } from "../model/problem";
export { chunks, crawl } from "./crawl";
export { read } from "./read";
