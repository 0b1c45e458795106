# Whatever these don't allow into a pod of the platform is refused.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: thumbs-services
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/part-of: thumbs}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/part-of: thumbs}
      ports: [{port: 8080}]
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports: [{port: 8081}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: thumbs-gateway
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: gateway}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 8080}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: thumbs-xxl-job
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: job-executor}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: xxl-job}
      ports: [{port: 9999}]
