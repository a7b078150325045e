<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ lang }}">
<title>{{ site.title }}</title>
<id>{{ site.url }}</id>
<link href="{{ site.url }}"/>
<link rel="self" href="{{ address('feed.xml') }}"/>
<author><name>{{ site.title }}</name></author>
<updated>{{ newest }}T00:00:00Z</updated>
{% for page in pages | sort(attribute="date", reverse=true) if not page.is_index %}
<entry xml:lang="{{ page.lang }}">
<title>{{ page.title }}</title>
<id>{{ address(page.path) }}</id>
<link href="{{ address(page.path) }}"/>
<updated>{{ page.date or undated }}T00:00:00Z</updated>
{% if page.author %}
<author><name>{{ page.author }}</name></author>
{% endif %}
<summary>{{ page.summary }}</summary>
{% for tag in page.tags %}
<category term="{{ tag }}"/>
{% endfor %}
</entry>
{% endfor %}
</feed>
