apiVersion: apps/v1
kind: Deployment
metadata:
  name: blog-service
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: blog-service}
  template:
    metadata:
      labels: {app.kubernetes.io/name: blog-service}
    spec:
      containers:
        - name: service
          image: thumbs/blog-service
          env:
            - name: THUMBS_JWT_SECRET
              valueFrom: {secretKeyRef: {name: thumbs, key: THUMBS_JWT_SECRET}}
            - name: SPRING_DATASOURCE_PASSWORD
              valueFrom: {secretKeyRef: {name: thumbs, key: THUMBS_DB_PASSWORD}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: blog-service
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: blog-service}
