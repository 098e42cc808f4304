#!/bin/bash
# wordpress.sh [PORT=5420] [THEME=twentytwentyone] [URLS=nice|plain]   Needs Debian's wordpress and wordpress-theme-*.
# 60 posts with categories, tags, threaded comments and images, and the faults listed in wordpress-seed.php.
. "$(dirname "$0")/common.sh"
PORT=${1:-5420}; W="$ROOT/$PORT/www"; fresh_db "wp$PORT"
rm -rf "$W"; mkdir -p "$W"; cp -rL /usr/share/wordpress/. "$W" 2>/dev/null || true
cat > "$W/wp-config.php" <<PHP
<?php
define('DB_NAME','wp$PORT'); define('DB_USER','cms'); define('DB_PASSWORD','cms'); define('DB_HOST','127.0.0.1:$DB_PORT'); define('DB_CHARSET','utf8mb4');
define('WP_HOME','http://127.0.0.1:$PORT'); define('WP_SITEURL',WP_HOME);
define('WP_HTTP_BLOCK_EXTERNAL',true); define('DISABLE_WP_CRON',true); define('AUTOMATIC_UPDATER_DISABLED',true);
\$table_prefix='wp_'; if(!defined('ABSPATH')) define('ABSPATH',__DIR__.'/'); require_once ABSPATH.'wp-settings.php';
PHP
mkdir -p "$W/wp-content/mu-plugins"
echo '<?php add_filter("pre_http_request", fn() => new WP_Error("offline", "offline")); add_filter("pre_wp_mail", "__return_true");' > "$W/wp-content/mu-plugins/offline.php"
seed() { php "${OFFLINE[@]}" -d display_errors=stderr -d error_reporting=1 "$HERE/wordpress-seed.php" "$W" "$PORT" "$@"; }
seed install "${2:-twentytwentyone}" "${3:-nice}"; seed posts
seed flush
php "${OFFLINE[@]}" "$HERE/wordpress-expected.php" "$W" "$PORT" > "$ROOT/$PORT/expected.txt"
serve "$PORT" "$W" /index.php 'location = /old-guide/ { return 301 /guide-2/; } location = /guide-2/ { return 302 /guide-3/; } location = /guide-3/ { return 301 /about/; }
  location = /loop-a/ { return 301 /loop-b/; } location = /loop-b/ { return 301 /loop-a/; } location = /gone-offer/ { return 301 /no-such-offer/; }
  location = /summer-sale/ { return 301 /; } location /wp-content/uploads/ { try_files $uri =404; }'
