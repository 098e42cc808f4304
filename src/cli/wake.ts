import { PROJECT_LIMITS } from "../model/projects";
import type { Client } from "./client";

/** Sets the alarms of all projects and crawls again from the database, and returns how many of each there were. */
export async function wakeAll(client: Client): Promise<{ projects: number; crawls: number }> {
  const wake = async (path: string): Promise<number> => {
    const limit = PROJECT_LIMITS.projects;
    for (let offset = 0; ; offset += limit) {
      const { woken } = await client.send<{ woken: number }>("POST", path, {}, { offset, limit });
      if (woken < limit) return offset + woken;
    }
  };
  return { projects: await wake("/api/schedules/wake"), crawls: await wake("/api/crawls/wake") };
}
