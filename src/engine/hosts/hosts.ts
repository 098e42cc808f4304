import { hostOf, originOf } from "../../web/url";
import { Host, type LoadedRobots } from "./host";
import type { Pace } from "./pace";

const REMEMBERED_HOSTS = 2000;
const IDLE_MS = 60_000;
const ROBOTS_CHARACTERS = 2_000_000;
/** The first few hosts are the start URL's and its redirects', and are never forgotten. */
const FIRST_HOSTS = 4;

/** What a checkpoint keeps of the hosts. */
export interface HostsState {
  /** When each host that is being waited for may next be asked. */
  waits: [host: string, until: number][];
  closedHosts: [host: string, why: string][];
  hostPages: Record<string, number>;
}

const robotsSize = ({ file }: LoadedRobots): number => file.text.length + 500;

/** A crawl's hosts. One that checks outside links meets thousands, so those that are idle are forgotten. */
export class Hosts {
  private readonly byName = new Map<string, Host>();
  /** How many there may be before the idle ones are forgotten. */
  private mostHosts = REMEMBERED_HOSTS;
  private robotsCharacters = 0;

  constructor(private readonly newPace: (host: string) => Pace) {}

  named(name: string): Host {
    let host = this.byName.get(name);
    if (!host) {
      if (this.byName.size >= this.mostHosts) this.forgetIdle();
      host = new Host(name, this.newPace(name));
      this.byName.set(name, host);
    }
    return host;
  }

  of(url: string): Host {
    return this.named(hostOf(url));
  }

  /** A URL's robots.txt, if it is in memory. */
  robotsOf(url: string): LoadedRobots | undefined {
    return this.byName.get(hostOf(url))?.robots.get(originOf(url));
  }

  keepRobots(loaded: LoadedRobots): void {
    if (this.robotsCharacters > ROBOTS_CHARACTERS) {
      for (const host of this.laterHosts()) if (this.robotsCharacters > ROBOTS_CHARACTERS / 2) this.dropRobots(host);
    }
    const replaced = this.robotsOf(loaded.file.url);
    this.robotsCharacters += robotsSize(loaded) - (replaced ? robotsSize(replaced) : 0);
    this.of(loaded.file.url).robots.set(originOf(loaded.file.url), loaded);
  }

  private laterHosts(): Iterable<Host> {
    return this.byName.values().drop(FIRST_HOSTS);
  }

  private dropRobots(host: Host): void {
    for (const loaded of host.robots.values()) this.robotsCharacters -= robotsSize(loaded);
    host.robots.clear();
  }

  private forgetIdle(): void {
    for (const host of this.laterHosts()) {
      const mustStay = host.closure || host.healthCheck || host.pages + host.pagesUnderWay > 0;
      if (mustStay || host.pace.nextStart > Date.now() - IDLE_MS) continue;
      this.dropRobots(host);
      this.byName.delete(host.name);
    }
    // Where few were idle, looking again at the very next host would take time for each pair of hosts.
    this.mostHosts = Math.max(REMEMBERED_HOSTS, this.byName.size * 1.5);
  }

  get state(): HostsState {
    const [hosts, now] = [[...this.byName.values()], Date.now()];
    const waiting = hosts.filter(({ pace }) => pace.nextStart > now).slice(0, 100);
    const closed = hosts.filter(({ closure }) => closure).slice(0, 1000);
    return {
      waits: waiting.map(({ name, pace }) => [name, pace.nextStart]),
      closedHosts: closed.map(({ name, closure }) => [name, closure!]),
      hostPages: Object.fromEntries(hosts.filter(({ pages }) => pages > 0).map(({ name, pages }) => [name, pages])),
    };
  }

  restore({ waits, closedHosts, hostPages }: HostsState): void {
    for (const [name, until] of waits) this.named(name).pace.pausedUntil = until;
    for (const [name, why] of closedHosts) this.named(name).closure = why;
    for (const [name, pages] of Object.entries(hostPages)) this.named(name).pages = pages;
  }
}
