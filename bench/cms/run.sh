#!/bin/bash
# run.sh [wordpress|mediawiki|dokuwiki|evershop]...   Starts each site, scores a default crawl of it, and stops it again.
# Run it as root, after `npm run build`. common.sh lists the packages. The ports are FIRST_PORT (default 5420) and the next six.
. "$(dirname "$0")/common.sh"
trap '"$HERE/stop.sh"' EXIT
port=${FIRST_PORT:-5420}; failed=0
for site in wordpress mediawiki dokuwiki evershop 'wordpress twentytwentyone plain' 'mediawiki plain de' 'dokuwiki nice de'; do
  read -r name settings <<< "$site"
  if [ $# = 0 ] || [[ " $* " = *" $name "* ]]; then
    echo "== $site"
    "$HERE/$name.sh" "$port" $settings > /dev/null
    node "$HERE/score.mjs" "http://127.0.0.1:$port/" "$ROOT/$port/expected.txt" "$ROOT/$port/access.log" || failed=1
  fi
  port=$((port + 1))
done
exit $failed
