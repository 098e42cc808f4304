#!/bin/bash
# mediawiki.sh [PORT=5430] [URLS=nice|plain] [LANGUAGE=en]   Debian's MediaWiki on SQLite, with 30 articles, red links and a #REDIRECT.
. "$(dirname "$0")/common.sh"
PORT=${1:-5430}; W="$ROOT/$PORT/www"; rm -rf "$W" "$ROOT/$PORT/db" "$ROOT/$PORT/txt"; mkdir -p "$W" "$ROOT/$PORT/db" "$ROOT/$PORT/txt"
cp -rL /usr/share/mediawiki/. "$W" 2>/dev/null || true; rm -f "$W/LocalSettings.php"; cd "$W"; export MW_INSTALL_PATH="$W"
php "${OFFLINE[@]}" maintenance/install.php --dbtype sqlite --dbpath "$ROOT/$PORT/db" --server "http://127.0.0.1:$PORT" --scriptpath '' --confpath "$W" --lang "${3:-en}" --pass local-only-12345 'Garden Wiki' Admin | tail -1
echo '$wgPingback = false; $wgUseInstantCommons = false; $wgEnableEmail = false; $wgJobRunRate = 0;' >> LocalSettings.php
if [ "${2:-nice}" = nice ]; then echo '$wgArticlePath = "/wiki/$1";'; else echo '$wgUsePathInfo = false;'; fi >> LocalSettings.php
T="$ROOT/$PORT/txt"
for i in $(seq 30); do printf '%s\n== Care ==\n%s See [[Plant %d]] and [[Unwritten %d]].\n[[Category:Plants]]\n' "$(shuf -rn 150 -e soil seed water light root leaf frost the a of and in sow | xargs)" "$(shuf -rn 150 -e bed pot prune mulch shade the a to with for feed | xargs)" $((i % 30 + 1)) "$i" > "$T/Plant $i.txt"; done
echo 'Start at [[Plant 1]], [[Plant 10]], [[Plant 20]], [[Tomato]] or [[:Category:Plants]].' > "$T/Main Page.txt"; echo '#REDIRECT [[Plant 2]]' > "$T/Tomato.txt"; echo 'All plants.' > "$T/Category:Plants.txt"
php "${OFFLINE[@]}" maintenance/importTextFiles.php --overwrite --rc "$T"/*.txt | tail -1; php "${OFFLINE[@]}" maintenance/runJobs.php >/dev/null
echo 'foreach (wfGetDB(DB_REPLICA)->select("page", "*", ["page_is_redirect" => 0]) as $row) echo Title::newFromRow($row)->getLocalURL(), "\n";' |
  php "${OFFLINE[@]}" maintenance/eval.php | grep ^/ > "$ROOT/$PORT/expected.txt"
serve "$PORT" "$W" /index.php
