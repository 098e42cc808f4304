# Sourced by the other scripts. Everything lives under $ROOT and listens on 127.0.0.1 or a socket only.
# Needs: apt-get install wordpress wordpress-theme-twentytwentyone mediawiki dokuwiki postgresql nginx php-fpm php-cli php-mysql php-gd php-curl php-zip php-xml php-mbstring php-intl php-sqlite3 mariadb-server
set -eu
HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
ROOT=${ROOT:-${TMPDIR:-/tmp}/sitewalk-cms}; DB_PORT=${DB_PORT:-5449}
mkdir -p "$ROOT"
# PHP cannot call out: no URL wrappers, curl, sockets or mail.
OFFLINE=(-d allow_url_fopen=0 -d disable_functions=curl_exec,curl_multi_exec,fsockopen,pfsockopen,stream_socket_client,mail -d display_errors=0 -d memory_limit=512M)
alive() { [ -s "$1" ] && kill -0 "$(cat "$1")" 2>/dev/null; }
sql() { mariadb --no-defaults -S "$ROOT/db.sock" -uroot "$@"; }
start_php() {
  alive "$ROOT/fpm.pid" && return
  printf '[global]\npid=%s/fpm.pid\nerror_log=%s/fpm.log\n[www]\nuser=root\nlisten=%s/fpm.sock\npm=static\npm.max_children=4\n' "$ROOT" "$ROOT" "$ROOT" > "$ROOT/fpm.conf"
  /usr/sbin/php-fpm8.* -R -y "$ROOT/fpm.conf" "${OFFLINE[@]}"
}
fresh_db() { # NAME; the login is cms / cms
  if ! alive "$ROOT/db.pid"; then
    [ -d "$ROOT/db/mysql" ] || mariadb-install-db --no-defaults --user=root --datadir="$ROOT/db" --skip-test-db >/dev/null
    setsid mariadbd --no-defaults --user=root --datadir="$ROOT/db" --socket="$ROOT/db.sock" --pid-file="$ROOT/db.pid" \
      --bind-address=127.0.0.1 --port="$DB_PORT" --skip-name-resolve --innodb-flush-log-at-trx-commit=0 >"$ROOT/db.log" 2>&1 &
    for _ in $(seq 60); do sql -e 'select 1' >/dev/null 2>&1 && break; sleep .5; done
  fi
  sql -e "drop database if exists $1; create database $1 character set utf8mb4;
    create user if not exists cms@'127.0.0.1' identified by 'cms'; grant all on $1.* to cms@'127.0.0.1'"
}
serve() { # PORT DOCROOT FALLBACK [EXTRA NGINX]; the access log is $ROOT/PORT/access.log
  local d="$ROOT/$1"; start_php; mkdir -p "$d"
  if alive "$d/nginx.pid"; then kill "$(cat "$d/nginx.pid")"; sleep 1; fi
  cat > "$d/nginx.conf" <<CONF
user root; pid $d/nginx.pid; error_log $d/error.log; events {}
http { include /etc/nginx/mime.types; access_log $d/access.log; gzip on;
  client_body_temp_path $d/t; fastcgi_temp_path $d/t; proxy_temp_path $d/t; uwsgi_temp_path $d/t; scgi_temp_path $d/t;
  server { listen 127.0.0.1:$1; root $2; index index.php;
    ${4:-}
    location / { try_files \$uri \$uri/ @app; }
    location @app { rewrite ^/(.*)\$ $3 last; }
    location ~ \.php(/|\$) { fastcgi_split_path_info ^(.+?\.php)(/.*)\$; include /etc/nginx/fastcgi.conf; fastcgi_param PATH_INFO \$fastcgi_path_info;
      fastcgi_param HTTP_HOST \$http_host; fastcgi_buffers 16 32k; fastcgi_buffer_size 64k; fastcgi_pass unix:$ROOT/fpm.sock; } } }
CONF
  nginx -e "$d/error.log" -c "$d/nginx.conf"; echo "http://127.0.0.1:$1/"
}
