export { isFailure } from "../../model/urls";
export { select, sortIds } from "../../tables/ids";
