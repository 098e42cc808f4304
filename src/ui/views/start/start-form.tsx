import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ProbeReport } from "../../../model/api";
import type { Repeat } from "../../../model/repeat";
import { useAction } from "../../core/action";
import { api } from "../../core/api";
import { useOptionSchemas } from "../../core/option-schemas";
import { token } from "../../core/storage";
import { Button } from "../../parts/button";
import { textOf } from "../../parts/form";
import { Icon } from "../../parts/icon";
import { ErrorNote } from "../../parts/note";
import { Await } from "../../parts/states";
import { Advice } from "./advice";
import { otherAdvice, probe, showStarted } from "./begin";
import { OptionFields } from "./option-fields";
import { hasLogin, type Options, readOptions, withList } from "./option-values";
import { checkRepeat, lacksList, listFor, missingOptions, RepeatFields } from "./repeat";
import { readUrls, UrlListFields } from "./url-list";

/** `repeat` is an earlier crawl to start from, and `open` names the options to unfold. */
export function StartForm({ repeat, open = [] }: { repeat?: Repeat; open?: string[] }): JSX.Element {
  const values: Options | undefined = repeat?.options;
  const form = useRef<HTMLFormElement>(null);
  const [isUnfolded, setUnfolded] = useState(values !== undefined);
  const [advice, setAdvice] = useState<ProbeReport | null>(null);
  const [isProbing, setProbing] = useState(false);
  const schemas = useOptionSchemas();
  // A frame later, as with `useEffect`, this could take the focus from another field that is being typed in.
  useLayoutEffect(() => form.current!.querySelector("input")!.focus(), []);

  async function start(onlyProbes: boolean): Promise<void> {
    const data = new FormData(form.current!);
    const url = textOf(data, "url") || undefined;
    const { urls: typedUrls, warnings } = await readUrls(data);
    const urls = listFor(repeat, data, typedUrls);
    if (values && !schemas.data) throw new Error("The earlier crawl's options have not loaded yet.");
    const options: Options = { url, ...readOptions(schemas.data ?? {}, data) };
    if (repeat && !onlyProbes) await checkRepeat(repeat, data, options, urls);
    if (!url && (onlyProbes || !urls.length)) throw new Error("Type the site's address, such as example.com.");
    if (!token.value && hasLogin(options)) throw new Error("A password in the address is not sent without a token.");
    if (advice && !onlyProbes) options.mode = textOf(data, "advised");
    if (onlyProbes || !(options.mode || options.headOnly || urls.length)) {
      setProbing(true);
      const report = await (onlyProbes ? probe : otherAdvice)(options).finally(() => setProbing(false));
      if (report) return setAdvice(report);
    }
    showStarted(await api.call("POST /api/crawls", { body: withList(options, urls) }), warnings);
  }
  const action = useAction(start, { inPlace: true });

  return (
    <form
      ref={form}
      class="start-form"
      onSubmit={(event) => {
        event.preventDefault();
        action.run(false);
      }}
      onInvalidCapture={() => setUnfolded(true)}
      onInput={({ target }) => /^(url|mode)$/.test((target as HTMLInputElement).name) && setAdvice(null)}
    >
      <div class="start-field">
        <input
          name="url"
          aria-label="Site to crawl"
          placeholder="example.com"
          defaultValue={values?.url as string | undefined}
          inputMode="url"
          enterkeyhint="go"
          autocomplete="url"
          autocapitalize="off"
          spellcheck={false}
        />
        <Button kind="primary" icon="arrow" isBusy={action.isBusy}>
          Crawl
        </Button>
      </div>
      <div class="start-extras">
        <button
          type="button"
          class="button quiet small"
          aria-expanded={isUnfolded}
          onClick={() => setUnfolded(!isUnfolded)}
        >
          <Icon name="settings" />
          Options
        </button>
        <Button isSmall kind="quiet" icon="search" onClick={() => void action.run(true)}>
          Check the site first
        </Button>
        <span class="soft" role="status">
          {isProbing && "Looking at the site…"}
        </span>
      </div>
      <ErrorNote error={action.error} />
      {repeat && <RepeatFields repeat={repeat} />}
      {advice && <Advice report={advice} isBusy={action.isBusy} />}
      <div class="card flush" hidden={!isUnfolded}>
        <Await of={schemas}>
          {(all) => <OptionFields schemas={all} values={values ?? {}} open={[...open, ...missingOptions(repeat)]} />}
        </Await>
        <UrlListFields isOpen={lacksList(repeat)} />
      </div>
    </form>
  );
}
