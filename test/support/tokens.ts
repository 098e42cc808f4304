import { Tokenizer } from "htmlparser2";

/** Makes htmlparser2's own tokenizer, with no method replaced. */
export const plain = (callbacks) => new Tokenizer({ decodeEntities: false }, callbacks);

/** Every callback that a tokenizer makes for `html`, with its arguments. */
export function eventsOf(create, html) {
  const events = [];
  const record = (name) =>
    name === "isInForeignContext" ? () => false : (...values) => events.push([name, ...values]);
  const tokenizer = create(new Proxy({}, { get: (_, name) => record(name) }));
  tokenizer.write(html);
  tokenizer.end();
  return events;
}
