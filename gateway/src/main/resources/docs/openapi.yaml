openapi: 3.1.0
info:
  title: Thumbs
  version: 0.1.0
paths: {}
