# The four services. Nacos, Redis, MySQL and XXL-Job admin are the site's own: see site.env.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: thumbs

labels:
  - pairs:
      app.kubernetes.io/part-of: thumbs
    includeTemplates: true

resources:
  - gateway.yaml
  - thumb-service.yaml
  - blog-service.yaml
  - job-executor.yaml
  - network-policies.yaml

patches:
  - path: every-service.yaml
    target:
      kind: Deployment
  # A migration of a large table may take an hour, and blog-service is not ready until it ends.
  - patch: '[{op: replace, path: /spec/template/spec/containers/0/startupProbe/failureThreshold, value: 1200}]'
    target:
      kind: Deployment
      name: blog-service

configMapGenerator:
  - name: thumbs-site
    envs: [site.env]

images:
  - {name: thumbs/gateway, newTag: 0.1.0}
  - {name: thumbs/thumb-service, newTag: 0.1.0}
  - {name: thumbs/blog-service, newTag: 0.1.0}
  - {name: thumbs/job-executor, newTag: 0.1.0}
