// This file runs in the browser, in every page, before the page's own scripts. The Worker imports it as text.
// It keeps track of the work that the page has yet to do, and `Tab` calls `step` until there is none.
(() => {
  // Chromium sends WebRTC's packets past request interception.
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"]) delete window[name];
  if (window !== top || !location.protocol.startsWith("http")) return;

  /** Timers that are due within this time count as part of loading the page. */
  const HORIZON_MS = 3000;
  /** The same, for a page that is still empty or says that it is loading. */
  const UNFINISHED_HORIZON_MS = 15_000;
  /** A timer that has run this often without adding text is a poll or an animation. */
  const MOST_REPEATS = 4;
  const MOST_QUICK_REPEATS = 100;
  const QUICK_MS = 10;
  const FRAME_MS = 16;
  const MOST_SCROLLS = 30;
  const MOST_ERRORS = 10;
  /** A worker need not answer at all. The browser does answer, though it may take long on a busy machine. */
  const WORKER_REPLY_MS = 1000;
  const BROWSER_REPLY_MS = 5000;
  /** A browser stretches a shorter sleep to this. */
  const LONGEST_NAP_MS = 4;
  const LONGEST_FRAME_MS = 5000;
  const EMPTY_GRACE_MS = 1000;
  const LOADING_GRACE_MS = 100;
  const LOADING = /^(loading|please wait|wird geladen|chargement|cargando)(\s[\p{L} ]{1,20})?\s*(\.{3}|…)?$/iu;

  const real = {
    setTimeout: setTimeout.bind(window),
    clearTimeout: clearTimeout.bind(window),
    requestAnimationFrame: requestAnimationFrame.bind(window),
    replaceState: history.replaceState.bind(history),
    now: performance.now.bind(performance),
    date: Date.now,
    listen: EventTarget.prototype.addEventListener,
    MessageChannel,
  };
  const on = (target, type, listener) => real.listen.call(target, type, listener, true);
  const sleep = (ms) => new Promise((resolve) => real.setTimeout(resolve, ms));

  /** Calls `observe` after each call of a built-in method, with its receiver, its arguments and its result. */
  function afterCall(owner, name, observe) {
    if (!owner?.[name]) return;
    owner[name] = new Proxy(owner[name], {
      apply(method, receiver, args) {
        const result = Reflect.apply(method, receiver, args);
        observe(receiver, args, result);
        return result;
      },
    });
  }

  // The tab is reused, so the page must find nothing of the one before. `Tab` clears the cookies and the databases.
  try {
    localStorage.clear();
    sessionStorage.clear();
  } catch {
    // A page that is sandboxed by its Content-Security-Policy has no storage.
  }
  window.name = "";
  for (const name of ["back", "forward", "go"]) history[name] = () => {};
  for (const type of ["beforeunload", "pagehide", "pageswap", "unload", "visibilitychange"])
    on(window, type, (event) => event.stopImmediatePropagation());
  window.open = () => null;
  window.close = () => {};
  let usesDatabases = false;
  for (const [owner, name] of [
    [indexedDB, "open"],
    [window.caches, "open"],
    [navigator.storage, "getDirectory"],
  ])
    afterCall(owner && Object.getPrototypeOf(owner), name, () => {
      usesDatabases = true;
    });

  const errors = new Set();
  const noteError = (text) => errors.size < MOST_ERRORS && errors.add(text.slice(0, 300));
  on(window, "error", ({ message, filename, lineno }) => {
    // A query may hold a key or a token. The notice about ResizeObserver is no exception, and stops nothing.
    if (message && !message.startsWith("ResizeObserver"))
      noteError(filename ? `${message} (${filename.split("?", 1)[0]}:${lineno})` : message);
  });
  on(window, "unhandledrejection", ({ reason }) => noteError(`Uncaught (in promise) ${reason}`));

  // Timers run in real time as usual. But when nothing else is left to wait for, the clock jumps to the next one.
  const timers = new Map();
  const repeats = new Map();
  let lastTimerId = 0;
  let skippedMs = 0;
  let isFinished = false;
  const now = () => real.now() + skippedMs;
  performance.now = now;
  Date.now = () => real.date() + Math.round(skippedMs);

  const isSpent = ({ kind, delay }) =>
    (repeats.get(kind) ?? 0) >= (delay < QUICK_MS ? MOST_QUICK_REPEATS : MOST_REPEATS);

  function schedule(timer) {
    if (isFinished) return;
    timer.due = now() + timer.delay;
    // The horizon is compared with this, which leaves out real time, so a slow machine waits for the same timers.
    timer.skippedWhenDue = skippedMs + timer.delay;
    // A timer that is set again and again waits for `step`. Otherwise a poll would never let the network go quiet.
    timer.isParked = isSpent(timer);
    timer.handle = timer.isParked ? 0 : real.setTimeout(run, timer.delay, timer);
    timers.set(timer.id, timer);
  }

  function cancel(id) {
    real.clearTimeout(timers.get(Number(id))?.handle);
    timers.delete(Number(id));
  }

  function run(timer) {
    cancel(timer.id);
    repeats.set(timer.kind, (repeats.get(timer.kind) ?? 0) + 1);
    if (timer.isInterval) schedule(timer);
    try {
      timer.call();
    } catch (error) {
      reportError(error);
    }
  }

  function addTimer(callback, givenDelay, getArguments, isInterval = false) {
    const delay = Math.max(0, Number(givenDelay) || 0);
    const call = () => (typeof callback === "function" ? callback : Function(callback)).apply(window, getArguments());
    schedule({ id: ++lastTimerId, kind: `${delay} ${String(callback).slice(0, 200)}`, delay, call, isInterval });
    return lastTimerId;
  }

  const idleDeadline = { didTimeout: false, timeRemaining: () => 50 };
  Object.assign(window, {
    setTimeout: (callback, delay, ...args) => addTimer(callback, delay, () => args),
    setInterval: (callback, delay, ...args) => addTimer(callback, delay, () => args, true),
    requestAnimationFrame: (callback) => addTimer(callback, FRAME_MS, () => [now()]),
    requestIdleCallback: (callback) => addTimer(callback, 1, () => [idleDeadline]),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
    cancelIdleCallback: cancel,
  });

  /** Runs the earliest timer that is due before the horizon. Returns whether there was one. */
  function skipToNextTimer(horizonMs, includesParked) {
    let next;
    for (const timer of timers.values()) {
      const isAwaited = (includesParked || !timer.isParked) && timer.skippedWhenDue <= horizonMs;
      if (isAwaited && !(next?.due <= timer.due)) next = timer;
    }
    if (!next) return false;
    skippedMs += Math.max(0, next.due - now());
    run(next);
    return true;
  }

  // React and others schedule their work by posting messages, and workers and databases answer in their own time.
  let activity = 0;
  const awaitedReplies = new Set();
  const noteActivity = () => activity++;
  const mutations = new MutationObserver(noteActivity);
  const watch = (root) => mutations.observe(root, { subtree: true, childList: true, characterData: true });
  watch(document);
  afterCall(MessagePort.prototype, "postMessage", noteActivity);
  afterCall(window.Scheduler?.prototype, "postTask", noteActivity);

  function awaitReply(patienceMs = BROWSER_REPLY_MS) {
    const reply = { patienceMs };
    awaitedReplies.add(reply);
    return () => {
      awaitedReplies.delete(reply);
      noteActivity();
    };
  }

  function awaitEvent(target, types, patienceMs) {
    const replied = awaitReply(patienceMs);
    for (const type of types) on(target, type, replied);
  }

  const awaitWorker = (worker) => awaitEvent(worker, ["message", "error"], WORKER_REPLY_MS);

  /** Only this wait uses up the patience for a reply. A slow request or a stall of the machine does not. */
  async function nap() {
    const since = real.now();
    await sleep(2);
    const waitedMs = Math.min(real.now() - since, LONGEST_NAP_MS);
    for (const reply of awaitedReplies) {
      reply.patienceMs -= waitedMs;
      if (reply.patienceMs <= 0) awaitedReplies.delete(reply);
    }
  }

  window.Worker = new Proxy(Worker, {
    construct(...args) {
      const worker = Reflect.construct(...args);
      awaitWorker(worker);
      return worker;
    },
  });
  afterCall(Worker.prototype, "postMessage", awaitWorker);
  afterCall(IDBFactory.prototype, "open", (_, __, request) => awaitEvent(request, ["success", "error"]));
  afterCall(IDBDatabase.prototype, "transaction", (_, __, transaction) =>
    awaitEvent(transaction, ["complete", "abort"]),
  );
  for (const [owner, names] of [
    [Response.prototype, ["json", "text", "arrayBuffer", "blob"]],
    [IDBFactory.prototype, ["databases"]],
    [window.CacheStorage?.prototype, ["open", "keys", "match"]],
    [window.Cache?.prototype, ["match", "put"]],
    [window.SubtleCrypto?.prototype, ["digest", "decrypt", "importKey", "deriveKey"]],
    [WebAssembly, ["compile", "compileStreaming", "instantiate", "instantiateStreaming"]],
  ]) {
    for (const name of names)
      afterCall(owner, name, (_, __, promise) => {
        const replied = awaitReply();
        promise.then(replied, replied);
      });
  }

  const { port1, port2 } = new real.MessageChannel();
  const nextTask = () =>
    new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(0);
      activity--;
    });

  /** Resolves to true when a few tasks in a row have passed with no work, or to false if the page stays at work. */
  async function becomesQuiet() {
    const until = real.now() + 250;
    for (let quietTasks = 0; quietTasks < 3; ) {
      if (real.now() > until) return false;
      const before = activity;
      const isWaiting = document.readyState !== "complete" || awaitedReplies.size > 0;
      await (isWaiting ? nap() : nextTask());
      quietTasks = isWaiting || activity !== before ? 0 : quietTasks + 1;
    }
    return true;
  }

  // Only a page that watches the viewport can have lazy content, so only such a page is scrolled.
  const observed = new Set();
  let listensToScroll = false;
  let hasScrolled = false;
  afterCall(IntersectionObserver.prototype, "observe", (_, [element]) => observed.add(element));
  afterCall(ResizeObserver.prototype, "observe", () => observed.add(document.documentElement));
  for (const target of [window, document]) {
    target.addEventListener = function (type, ...rest) {
      listensToScroll ||= type === "scroll";
      return EventTarget.prototype.addEventListener.call(this ?? window, type, ...rest);
    };
  }

  /** Resolves to false if the browser draws no frame. Observers are told after a frame's callbacks, so it waits a task more. */
  const drawsFrame = () =>
    Promise.race([
      new Promise(real.requestAnimationFrame).then(nextTask).then(() => true),
      sleep(LONGEST_FRAME_MS).then(() => false),
    ]);

  /** Brings each observed element into view, and then the end of the page. */
  async function scrollOnce() {
    let unseen = [...observed].filter((element) => element.isConnected && element.getClientRects().length > 0);
    for (let scrolls = 0; unseen.length > 0 && scrolls < MOST_SCROLLS; scrolls++) {
      const [first, ...rest] = unseen;
      first.scrollIntoView({ behavior: "instant" });
      if (!(await drawsFrame())) break;
      unseen = rest.filter((element) => {
        const { top, bottom } = element.getBoundingClientRect();
        return bottom < 0 || top > innerHeight;
      });
    }
    if (!listensToScroll && !window.onscroll) return;
    scrollTo({ top: document.documentElement.scrollHeight, behavior: "instant" });
    dispatchScroll();
  }

  const dispatchScroll = () => document.dispatchEvent(new Event("scroll", { bubbles: true }));

  const shadowRoots = new Set();
  afterCall(Element.prototype, "attachShadow", (_, __, root) => {
    shadowRoots.add(root);
    watch(root);
  });

  /** How much text the page has, and whether some of it is a placeholder for what is yet to come. */
  function measureText() {
    let [length, isLoading] = [0, false];
    for (const root of [document.body, ...shadowRoots]) {
      if (!root?.isConnected) continue;
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) {
        const { data, parentElement } = walker.currentNode;
        if (/^(script|style|noscript)$/.test(parentElement?.localName)) continue;
        const text = data.trim();
        if (text.length < 40 && LOADING.test(text)) isLoading ||= parentElement?.checkVisibility() ?? true;
        else length += text.length;
      }
    }
    const main = document.querySelector("main");
    const isEmpty = length === 0 && !document.querySelector("body img, body a[href], body input");
    const hasEmptyMain = main !== null && shadowRoots.size === 0 && main.textContent.trim() === "";
    return { length, isEmpty, isUnfinished: isEmpty || isLoading || hasEmptyMain };
  }

  function serialise() {
    const addOpenRoots = (root) => {
      for (const { shadowRoot } of root.querySelectorAll("*")) if (shadowRoot) shadowRoots.add(shadowRoot);
    };
    addOpenRoots(document);
    for (const root of shadowRoots) addOpenRoots(root);
    const { documentElement, doctype } = document;
    const startTag = documentElement.cloneNode(false).outerHTML.replace(/<\/[^<]*$/, "");
    const content = documentElement.getHTML?.({ shadowRoots: [...shadowRoots] }) ?? documentElement.innerHTML;
    return `${doctype ? new XMLSerializer().serializeToString(doctype) : ""}${startTag}${content}</html>`;
  }

  let mostText = -1;
  let hasRunParked = false;
  /** Some pages change their address as they are scrolled, which is no redirect. */
  let urlBeforeScrolling = null;

  /** Starts the next piece of work that the page would do if it were left open. Returns whether there was any. */
  async function advance(waitedMs) {
    const { length, isUnfinished } = measureText();
    if (length > mostText) {
      mostText = length;
      hasRunParked = false;
      repeats.clear();
    }
    if (skipToNextTimer(waitedMs + (isUnfinished ? UNFINISHED_HORIZON_MS : HORIZON_MS), isUnfinished)) return true;
    // A parked timer may be a poll for something that has happened since, so each gets one more run.
    const parked = hasRunParked ? [] : [...timers.values()].filter((it) => it.isParked && it.delay <= HORIZON_MS);
    hasRunParked = true;
    if (parked.length > 0 && skippedMs < HORIZON_MS) {
      skippedMs += Math.max(0, ...parked.map(({ due }) => due - now()));
      for (const timer of parked) if (timers.has(timer.id)) run(timer);
      return true;
    }
    if (hasScrolled || !(observed.size > 0 || listensToScroll || window.onscroll)) return false;
    hasScrolled = true;
    urlBeforeScrolling = location.href;
    await scrollOnce();
    return true;
  }

  /** An unfinished page may wait for something that is not watched here, so it gets a last moment to stir. */
  async function stirsWithin(ms) {
    const [before, timersBefore, until] = [activity, lastTimerId, real.now() + ms];
    while (real.now() < until) {
      await sleep(10);
      if (activity !== before || lastTimerId !== timersBefore) return true;
    }
    return false;
  }

  let html = "";
  const sitewalk = {
    /**
     * Lets the page work until it is quiet. The clock may jump only if `isNetworkQuiet`, or requests would time out.
     * `waitedMs` is the wait that the user asked for, and moves the horizon by as much.
     */
    async step(isNetworkQuiet, waitedMs) {
      const before = activity;
      const isSettled = (await becomesQuiet()) && isNetworkQuiet && activity === before;
      if (!isSettled) return "working";
      if (await advance(waitedMs)) return becomesQuiet().then(() => "working");
      const { isEmpty, isUnfinished } = measureText();
      if (!isUnfinished) return "ready";
      return (await stirsWithin(isEmpty ? EMPTY_GRACE_MS : LOADING_GRACE_MS)) ? "working" : "unfinished";
    },

    /** Gives the page as it is now, with the first piece of its HTML, and stops its timers. */
    finish(pieceLength) {
      html = serialise();
      const url = urlBeforeScrolling ?? location.href;
      isFinished = true;
      for (const id of timers.keys()) cancel(id);
      // From /#/a to /#/b the browser would keep the document. From another path it loads a new one.
      real.replaceState(null, "", `${location.origin}/.finished`);
      const { isEmpty } = measureText();
      return {
        url,
        html: html.slice(0, pieceLength),
        length: html.length,
        isEmpty,
        errors: [...errors],
        usesDatabases,
      };
    },

    piece: (start, end) => html.slice(start, end),
  };
  Object.defineProperty(window, "__sitewalk", { value: Object.freeze(sitewalk) });
})();
