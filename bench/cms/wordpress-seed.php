<?php // Run by wordpress.sh: wordpress-seed.php DOCROOT PORT STEP [THEME]
[, $www, $port, $step] = $argv; $_SERVER['HTTP_HOST'] = "127.0.0.1:$port"; $_SERVER['REQUEST_URI'] = '/';
if ($step == 'install') define('WP_INSTALLING', true);
require "$www/wp-load.php"; require_once ABSPATH . 'wp-admin/includes/admin.php'; mt_srand(7); $home = WP_HOME;
function pick($a) { return $a[mt_rand(0, count($a) - 1)]; }
function prose($n) { static $w; $w ??= explode(' ', 'the the the a a of of and and to in with for on is we you your it that when after before soil seed water light compost root leaf frost spring autumn harvest bed pot prune mulch shade garden sow thin feed stake cover lift store dry warm cold early late deep shallow row bean tomato rose apple herb slug bee rain clay sand lime stem bud fruit week morning season tray glass fork hedge path border');
  $s = []; while ($n > 0) { $k = mt_rand(9, 20); $n -= $k; $s[] = ucfirst(implode(' ', array_map(fn() => pick($w), range(1, $k)))) . '.'; } return implode(' ', $s); }
function para($h) { return "<!-- wp:paragraph --><p>$h</p><!-- /wp:paragraph -->\n"; }
function picture($name, $alt, $parent = 0, $noisy = false) {
  $im = imagecreatetruecolor(1200, 800); imagefill($im, 0, 0, mt_rand(0, 0xffffff));
  if ($noisy) for ($i = 0; $i < 600000; $i++) imagesetpixel($im, mt_rand(0, 1199), mt_rand(0, 799), mt_rand(0, 0xffffff));
  $f = wp_upload_dir()['path'] . "/$name.jpg"; imagejpeg($im, $f, 92);
  $id = wp_insert_attachment(['post_title' => $name, 'post_mime_type' => 'image/jpeg'], $f, $parent);
  wp_update_attachment_metadata($id, wp_generate_attachment_metadata($id, $f)); update_post_meta($id, '_wp_attachment_image_alt', $alt); return $id; }
if ($step == 'install') {
  require_once ABSPATH . 'wp-admin/includes/upgrade.php';
  wp_install('Allotment Notes', 'editor', 'a@example.com', true, '', 'local-only-1');
  update_option('permalink_structure', $argv[5] == 'plain' ? '' : '/%postname%/'); update_option('blogdescription', 'Growing food in a small space'); update_option('show_avatars', 0); switch_theme($argv[4]);
}
if ($step == 'posts') {
  wp_set_current_user(1); kses_remove_filters();
  $page = fn($t, $c, $x = []) => wp_insert_post($x + ['post_type' => 'page', 'post_status' => 'publish', 'post_title' => $t, 'post_content' => $c]);
  $menu = wp_create_nav_menu('Main'); set_theme_mod('nav_menu_locations', ['primary' => $menu]);
  $item = fn($t, $u) => wp_update_nav_menu_item($menu, 0, ['menu-item-title' => $t, 'menu-item-url' => $u, 'menu-item-status' => 'publish']);
  foreach (['About', 'Contact'] as $t) $item($t, get_permalink($page($t, para(prose(220)))));
  $item('Newsletter', "$home/newsletter-signup/");                    // fault: a 404 in the menu
  $page('Spring landing page', para(prose(260)));                     // fault: an orphan, with classic themes
  $page('Members price list', para(prose(260)), ['post_password' => 'x']); // fault: a password form, indexable
  $cats = array_map('wp_create_category', ['Vegetables', 'Fruit', 'Tools', 'Pests', 'Recipes']);
  foreach ($cats as $c) $item(get_cat_name($c), get_category_link($c));
  $crops = ['tomatoes', 'runner beans', 'garlic', 'apples', 'raspberries', 'leeks', 'basil', 'potatoes', 'kale', 'squash'];
  $titles = ['How to grow %s', 'When to harvest %s', 'Feeding %s in pots', 'Storing %s over winter', 'Common problems with %s and what an organic gardener can do about them', 'Our favourite %s'];
  $faults = [3 => '<a href="/seed-swap-2019/">our seed swap</a> and <a href="/seed-swap-2019/">the swap list</a>', 5 => '<a href="/old-guide/">the old guide</a>', 7 => '<a href="/loop-a/">planting plan</a>',
    9 => '<a href="/gone-offer/">this offer</a>', 11 => '<img src="/wp-content/uploads/missing.jpg" alt="A lost photo" width="300" height="200">', 13 => '<a href="www.example.com/seeds">a seed merchant</a>',
    15 => '<a href="/about">click here</a>', 17 => '<a href="/wp-content/uploads/calendar.pdf">sowing calendar (PDF)</a>', 19 => '[contact-form-7 id="12" title="Ask us"]', 21 => '<a href="/contact/?utm_source=blog&utm_medium=post">write to us</a>',
    23 => '<a href="/about/#team">the team</a>', 25 => '<a href="/summer-sale/">summer sale</a>', 27 => '<a href="http://staging.allotment.example/about/">who we are</a>', 29 => '<a href="/?p=1">first post</a>', 31 => '<a href="/?s=garlic">more on garlic</a>'];
  for ($i = 0; $i < 60; $i++) {
    $crop = $crops[$i % 10]; $t = sprintf($titles[intdiv($i, 10)], $crop); $when = date('Y-m-d H:i:s', strtotime('2025-01-05 09:00') + $i * 9 * 86400);
    $c = para("FIRST$i " . prose(70)) . "<h2>Getting started with $crop</h2>" . para(prose(110) . ' ' . ($faults[$i] ?? '')) . '<ul><li>' . prose(8) . '</li><li>' . prose(8) . "</li></ul><h2>What to do next</h2>" . ($i % 20 == 6 ? '<!--nextpage-->' : '') . para(prose(120) . ' It goes well with ' . $crops[($i + 3) % 10] . ". LAST$i");
    if ($i == 33) $copied = $c; if ($i == 34) $c = $copied;           // fault: one body under two titles
    if ($i == 35) $c = para('Coming soon.');                          // fault: thin
    if ($i == 37) $t = 'How to grow garlic';                          // fault: a duplicate title
    $id = wp_insert_post(['post_title' => $t, 'post_content' => $c, 'post_status' => 'publish', 'post_date' => $when, 'post_category' => [$cats[$i % 5]], 'tags_input' => [$crop, pick(['organic', 'beginner', 'containers']), ...($i % 6 ? [] : ["week $i"])]]);
    if ($i % 3 == 0) set_post_thumbnail($id, picture("photo-$i", $i % 2 ? '' : "A bed of $crop", $id, $i == 12)); // faults: empty alts, one heavy photo
    if ($i == 40) wp_update_post(['ID' => $id, 'post_content' => $c . '[gallery ids="' . implode(',', array_map(fn($n) => picture("IMG_40$n", '', $id), [1, 2, 3])) . '"]']); // attachment pages
    for ($k = 0, $up = 0; $k < ($i % 2 ? 0 : ($i % 10 ? 5 : 18)); $k++) $up = wp_insert_comment(['comment_post_ID' => $id, 'comment_author' => pick(['Ann', 'Bo', 'Cy', 'Di']), 'comment_content' => 'COMMENT ' . prose(30), 'comment_parent' => $k % 3 ? $up : 0, 'comment_date' => $when]);
  }
}
if ($step == 'flush') flush_rewrite_rules(false);
