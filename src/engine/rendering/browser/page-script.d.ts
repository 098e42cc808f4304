/** A script that runs in the browser is imported as text. */
declare module "*.page.js" {
  const text: string;
  export default text;
}
