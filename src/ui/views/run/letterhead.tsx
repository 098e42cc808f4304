import type { JSX } from "preact";
import { LETTERHEAD_LIMITS, type Letterhead, LOGO_TYPES, logoUrl } from "../../../model/letterhead";
import { useAction } from "../../core/action";
import { Cell, useCell } from "../../core/cell";
import { storedCell } from "../../core/storage";
import { Button } from "../../parts/button";
import { Field } from "../../parts/form";
import { Fold } from "../../parts/layout";
import { ErrorNote } from "../../parts/note";

// The logo and the name are the same on every report, so the browser keeps them. A note is about one crawl.
const logo = storedCell<{ fileName: string; url: string } | null>("sitewalk-report-logo", null);
const sender = storedCell("sitewalk-report-name", "");
const notes = new Cell<Record<string, string>>({});

/** What the user has chosen to put on a crawl's report. */
export const letterheadFor = (id: string): Letterhead => ({
  logo: logo.value?.url,
  name: sender.value,
  note: notes.value[id],
});

function LogoField(): JSX.Element {
  const chosen = useCell(logo);
  const read = useAction(
    async (file: File) =>
      logo.set({ fileName: file.name, url: logoUrl(new Uint8Array(await file.arrayBuffer()), file.name) }),
    { inPlace: true },
  );
  if (chosen) {
    return (
      <div class="logo-choice">
        <img src={chosen.url} alt={`Your logo, ${chosen.fileName}`} />
        <Button isSmall onClick={() => logo.set(null)}>
          Remove the logo
        </Button>
      </div>
    );
  }
  return (
    <div class="stack tight">
      <Field label="Your logo" hint="PNG, JPEG, GIF, WebP or SVG, up to 1 MB">
        {(ties) => (
          <input
            {...ties}
            type="file"
            accept={LOGO_TYPES.join()}
            onChange={({ currentTarget: { files } }) => files?.[0] && read.run(files[0])}
          />
        )}
      </Field>
      <ErrorNote error={read.error} />
    </div>
  );
}

export function LetterheadFields({ id }: { id: string }): JSX.Element {
  const [name, note, hasLogo] = [useCell(sender), useCell(notes)[id] ?? "", useCell(logo) !== null];
  return (
    <div class="card flush letterhead">
      <Fold
        isOpen={Boolean(name || note || hasLogo)}
        head={<span class="grow">Put your logo, your name and a note on the report</span>}
      >
        <div class="fields">
          <Field label="Prepared by" hint="This browser remembers the name and the logo">
            {(ties) => (
              <input
                {...ties}
                value={name}
                maxLength={LETTERHEAD_LIMITS.name}
                onInput={({ currentTarget }) => sender.set(currentTarget.value)}
              />
            )}
          </Field>
          <LogoField />
          <div class="whole-row">
            <Field label="Note">
              {(ties) => (
                <textarea
                  {...ties}
                  rows={3}
                  value={note}
                  maxLength={LETTERHEAD_LIMITS.note}
                  onInput={({ currentTarget }) => notes.set({ ...notes.value, [id]: currentTarget.value })}
                />
              )}
            </Field>
          </div>
        </div>
      </Fold>
    </div>
  );
}
