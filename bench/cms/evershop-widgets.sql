-- A picture for each product, a menu of the categories, and some products on the home page.
insert into product_image (product_image_product_id, origin_image, is_main)
  select product_id, '/assets/catalog/' || product_id % 5 || '.png', true from product;
with items as (
  select name, '/' || url_key as url from category_description
  union all values ('Blog', '/blog'), ('About us', '/about-us')),
menu as (insert into widget_instance (name, type, status, settings)
  select 'Menu', 'basic_menu', true, jsonb_build_object('isMain', true, 'menus',
    jsonb_agg(jsonb_build_object('id', url, 'uuid', url, 'name', name, 'url', url, 'type', 'custom', 'children', '[]'::jsonb))) from items
  returning widget_instance_id)
insert into widget_placement (widget_instance_id, route, area) select widget_instance_id, 'all', 'headerBottom' from menu;
with shelf as (insert into widget_instance (name, type, status, settings)
  values ('Featured', 'collection_products', true, '{"collection": "homepage", "count": 4, "countPerRow": 4}') returning widget_instance_id)
insert into widget_placement (widget_instance_id, route, area) select widget_instance_id, 'homepage', 'content' from shelf;
-- The demo data's seeder gives its page no URL.
insert into url_rewrite (request_path, target_path, entity_uuid, entity_type)
  select '/' || url_key, '/page/' || url_key, uuid, 'cms_page' from cms_page join cms_page_description on cms_page_id = cms_page_description_cms_page_id;
