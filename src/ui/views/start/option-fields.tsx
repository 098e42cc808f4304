import type { ComponentChildren, JSX } from "preact";
import { capitalised } from "../../../export/report/names";
import type { OptionSchema } from "../../../model/option-schema";
import { labelOf } from "../../core/labels";
import type { OptionSchemas } from "../../core/option-schemas";
import { token } from "../../core/storage";
import { Check, Field } from "../../parts/form";
import { Icon } from "../../parts/icon";
import { SignInToSet } from "../../parts/sentence";
import { isDefault, type Options, written } from "./option-values";

/** The order of fields by type, so that fields of the same height are side by side. */
const PLACES: Partial<Record<OptionSchema["type"], number>> = { array: 1, object: 1, boolean: 2 };

/** The options whose one line of text holds a password. */
const MASKED = ["auth", "proxy"];

/** The choices that do nothing while they are empty. Sitewalk decides any other empty one by itself. */
const OFF_BY_DEFAULT = ["words", "storeHtml"];

/** Without a token the server would drop or refuse the option, so the form does not offer it. */
const isLocked = ([name, { needsToken }]: [string, OptionSchema]): boolean =>
  !token.value && (needsToken || name === "proxy");

/** The placeholder of the page limit. The schema has no default, since that depends on whether the user has a token. */
const defaultPageLimit = (): string => (token.value ? "Every page" : "250");

const CHOICE_NAMES: Record<string, string> = { wordpress: "WordPress", auto: "Automatic" };

export const choiceName = (value: string): string => CHOICE_NAMES[value] ?? capitalised(value);

export function OptionField({
  name,
  schema,
  value,
}: {
  name: string;
  schema: OptionSchema;
  value: unknown;
}): JSX.Element {
  const { type, description } = schema;
  if (type === "boolean") return <Check name={name} label={labelOf(name)} hint={description} isOn={value === true} />;
  const isList = type === "array" || type === "object";
  const text = isDefault(schema, value) ? "" : written(schema, value);
  const example = type === "integer" ? "" : schema.value;
  const placeholder = name === "maxPages" ? defaultPageLimit() : written(schema, schema.default) || example;
  const shared = { name, placeholder, defaultValue: text, spellcheck: false, autocapitalize: "off" as const };
  return (
    <Field label={labelOf(name)} hint={isList ? `${description}. One a line` : description}>
      {(ties) => {
        if (isList) return <textarea {...ties} {...shared} rows={2} />;
        if (MASKED.includes(name)) return <input {...ties} {...shared} type="password" autocomplete="new-password" />;
        if (type === "string" && !schema.enum) return <input {...ties} {...shared} autocomplete="off" />;
        if (!schema.enum)
          return <input {...ties} {...shared} type="number" min={schema.minimum} max={schema.maximum} />;
        return (
          <select {...ties} name={name}>
            <option value="">
              {OFF_BY_DEFAULT.includes(name) ? "No" : choiceName(String(schema.default ?? "auto"))}
            </option>
            {schema.enum
              .filter((choice) => choice !== schema.default)
              .map((choice) => (
                <option key={choice} value={choice} selected={choice === text}>
                  {choiceName(choice)}
                </option>
              ))}
          </select>
        );
      }}
    </Field>
  );
}

/** Its fields stay in the form while it is folded. */
export function OptionGroup(props: {
  title: string;
  hint: string;
  isOpen?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <details
      class="fold"
      open={props.isOpen}
      // The browser cannot point at a wrong value that is folded away.
      onInvalidCapture={({ currentTarget }) => currentTarget.setAttribute("open", "")}
    >
      <summary>
        <b class="group-name">{props.title}</b>
        <span class="grow soft clip">{props.hint}</span>
        <Icon name="next" />
      </summary>
      <div class="fold-body fields">{props.children}</div>
    </details>
  );
}

/** A field for each option in the schema, by group. `values` fills them in once. */
export function OptionFields({
  schemas,
  values,
  open = [],
}: {
  schemas: OptionSchemas;
  values: Options;
  /** The options whose groups are unfolded. */
  open?: string[];
}): JSX.Element {
  const options = Object.entries(schemas).filter(([, { group }]) => group);
  return (
    <>
      {[...Map.groupBy(options, ([, { group }]) => group!)].map(([group, members]) => (
        <OptionGroup
          key={group}
          title={group}
          hint={members.map(([name]) => labelOf(name).replace(" (ms)", "")).join(", ")}
          isOpen={members.some(([name]) => open.includes(name))}
        >
          {members
            .filter((member) => !isLocked(member))
            .toSorted(([, a], [, b]) => (PLACES[a.type] ?? 0) - (PLACES[b.type] ?? 0))
            .map(([name, schema]) => (
              <OptionField key={name} name={name} schema={schema} value={values[name]} />
            ))}
          {members.some(isLocked) && (
            <p class="fine whole-row">
              <SignInToSet options={members.filter(isLocked).map(([name]) => name)} />
            </p>
          )}
        </OptionGroup>
      ))}
    </>
  );
}
