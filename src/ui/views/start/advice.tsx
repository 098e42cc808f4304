import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ProbeReport } from "../../../model/api";
import { siteName } from "../../core/wording";
import { Button } from "../../parts/button";
import { Card } from "../../parts/layout";
import { Badge } from "../../parts/marks";
import { choiceName } from "./option-fields";

/** The probe's modes to choose from, as part of the start form. Enter takes the recommended one. */
export function Advice({ report, isBusy }: { report: ProbeReport; isBusy: boolean }): JSX.Element {
  const modes = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => modes.current!.querySelector<HTMLElement>(":checked")?.focus(), []);
  return (
    <Card title={`How to find the pages of ${siteName(report.url)}`}>
      <p class="soft">{report.reason}</p>
      <fieldset ref={modes} class="modes" aria-label="Find pages by">
        {report.modes.map(({ mode, available, note }) => (
          <label key={mode}>
            <input
              type="radio"
              name="advised"
              value={mode}
              defaultChecked={mode === report.recommended}
              disabled={!available && mode !== report.recommended}
            />
            <b>
              {choiceName(mode)} {mode === report.recommended && <Badge tone="good">Recommended</Badge>}
            </b>
            <small>{note}</small>
          </label>
        ))}
      </fieldset>
      <div class="actions">
        <Button kind="primary" isBusy={isBusy}>
          Start the crawl
        </Button>
      </div>
    </Card>
  );
}
