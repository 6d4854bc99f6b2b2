"""The `browserless` download handler: pages as Chromium renders them, under the same rules as over HTTP."""
