import type { Client } from "../client/client";
import { PROJECT_LIMITS } from "../model/projects";

/** Sets the alarms of all projects and crawls again from the database, and returns how many of each there were. */
export async function wakeAll(client: Client): Promise<{ projects: number; crawls: number }> {
  const wake = async (route: "POST /api/schedules/wake" | "POST /api/crawls/wake"): Promise<number> => {
    const limit = PROJECT_LIMITS.projects;
    for (let offset = 0; ; offset += limit) {
      const { woken } = await client.call(route, { query: { offset, limit } });
      if (woken < limit) return offset + woken;
    }
  };
  return { projects: await wake("POST /api/schedules/wake"), crawls: await wake("POST /api/crawls/wake") };
}
