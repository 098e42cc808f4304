// A program that runs one of `JOBS`: `node sqlite-process.js JOB FILE [TARGET]`. It is a separate process because
// SQLite blocks its thread, and because libsql closes a file only once its statements are garbage-collected.
import { JOBS } from "./index";

const [job, file, target] = process.argv.slice(2) as [keyof typeof JOBS, string, string];
try {
  process.stdout.write(JSON.stringify(JOBS[job](file, target) ?? null));
} catch (error) {
  process.stderr.write((error as Error).message);
  process.exitCode = 1;
}
