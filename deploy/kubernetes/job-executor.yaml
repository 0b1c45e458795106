apiVersion: apps/v1
kind: Deployment
metadata:
  name: job-executor
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: job-executor}
  template:
    metadata:
      labels: {app.kubernetes.io/name: job-executor}
    spec:
      containers:
        - name: service
          image: thumbs/job-executor
          env:
            - name: THUMBS_REDIS_PASSWORD
              valueFrom: {secretKeyRef: {name: thumbs, key: THUMBS_REDIS_PASSWORD}}
            - name: THUMBS_XXL_TOKEN
              valueFrom: {secretKeyRef: {name: thumbs, key: THUMBS_XXL_TOKEN}}
            - name: THUMBS_XXL_HOST
              valueFrom: {fieldRef: {fieldPath: status.podIP}}
          ports:
            - {name: xxl-job, containerPort: 9999}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: job-executor
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: job-executor}
