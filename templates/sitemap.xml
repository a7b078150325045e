<?xml version="1.0" encoding="utf-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>{{ address("index.html") }}</loc></url>
{% for page in pages if page.path != "index.html" %}
<url><loc>{{ address(page.path) }}</loc>{% if page.date %}<lastmod>{{ page.date }}</lastmod>{% endif %}</url>
{% endfor %}
</urlset>
