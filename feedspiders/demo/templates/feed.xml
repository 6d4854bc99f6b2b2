<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0">
  <channel>
    <title>The Saltmouth Lantern</title>
    <link>{{ base_url }}/</link>
    <description>One line of each story, and no more</description>
    <language>en-GB</language>
    {% for story in stories %}
    <item>
      <title>{{ story.title }}</title>
      <link>{{ base_url }}{{ story.path }}</link>
      <guid isPermaLink="false">{{ story.slug }}</guid>
      <description>{{ story.summary }}</description>
      <pubDate>{{ format_datetime(story.published) }}</pubDate>
    </item>
    {% endfor %}
  </channel>
</rss>
