apiVersion: apps/v1
kind: Deployment
metadata:
  name: thumb-service
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: thumb-service}
  template:
    metadata:
      labels: {app.kubernetes.io/name: thumb-service}
    spec:
      containers:
        - name: service
          image: thumbs/thumb-service
          env:
            - name: THUMBS_REDIS_PASSWORD
              valueFrom: {secretKeyRef: {name: thumbs, key: THUMBS_REDIS_PASSWORD}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: thumb-service
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: thumb-service}
