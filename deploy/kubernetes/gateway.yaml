apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: gateway}
  template:
    metadata:
      labels: {app.kubernetes.io/name: gateway}
    spec:
      containers:
        - name: service
          image: thumbs/gateway
          env:
            - name: THUMBS_JWT_SECRET
              valueFrom: {secretKeyRef: {name: thumbs, key: THUMBS_JWT_SECRET}}
          lifecycle:
            # The Service goes on sending requests for a moment after the pod is told to stop.
            preStop:
              exec: {command: [sleep, "5"]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: gateway}
---
# The only Service: the others find each other through Nacos.
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  selector: {app.kubernetes.io/name: gateway}
  ports:
    - {name: http, port: 80, targetPort: http}
