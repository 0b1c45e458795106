apiVersion: apps/v1
kind: Deployment
metadata:
  name: every-service
spec:
  replicas: 2
  minReadySeconds: 10
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8081"
        prometheus.io/path: /actuator/prometheus
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # A service leaves Nacos, waits for callers to notice, and then finishes the requests that it holds.
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/part-of: thumbs}
          matchLabelKeys: [app.kubernetes.io/name]
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 2Gi}
      containers:
        - name: service
          envFrom:
            - configMapRef: {name: thumbs-site}
          env:
            - name: SPRING_CLOUD_NACOS_DISCOVERY_IP
              valueFrom: {fieldRef: {fieldPath: status.podIP}}
            - name: SPRING_CLOUD_NACOS_PASSWORD
              valueFrom: {secretKeyRef: {name: thumbs, key: THUMBS_NACOS_PASSWORD}}
            - name: THUMBS_SERVICE_SECRET
              valueFrom: {secretKeyRef: {name: thumbs, key: THUMBS_SERVICE_SECRET}}
          ports:
            - {name: http, containerPort: 8080}
            - {name: management, containerPort: 8081}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          # None of these depends on Redis, MySQL or Nacos: their outage must not restart the services.
          startupProbe:
            httpGet: {path: /actuator/health/readiness, port: management}
            periodSeconds: 3
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: management}
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: management}
            timeoutSeconds: 5
            failureThreshold: 6
