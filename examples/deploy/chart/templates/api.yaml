{{- $name := printf "%s-api" .Release.Name }}
{{- $inNamespace := printf "%s.%s" $name .Release.Namespace }}
{{- $ownHosts := list $name $inNamespace (printf "%s.svc" $inNamespace) (printf "%s.svc.cluster.local" $inNamespace) }}
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels: {{- include "dryrack.labels" (list . "api") | nindent 4 }}
spec:
  selector: {{- include "dryrack.labels" (list . "api") | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  labels: {{- include "dryrack.labels" (list . "api") | nindent 4 }}
spec:
  replicas: {{ .Values.api.replicas }}
  selector:
    matchLabels: {{- include "dryrack.labels" (list . "api") | nindent 6 }}
  template:
    metadata:
      labels: {{- include "dryrack.labels" (list . "api") | nindent 8 }}
    spec:
      {{- include "dryrack.pod" . | nindent 6 }}
      containers:
        - name: api
          args: [serve, --threads, "0"]
          {{- include "dryrack.container" . | nindent 10 }}
            - {name: DRYRACK_HOST, value: {{ concat $ownHosts .Values.api.hosts | join "," | quote }}}
            - name: DRYRACK_ADMIN_TOKEN
              valueFrom: {secretKeyRef: {name: {{ quote .Values.secret }}, key: admin-token}}
          ports:
            - {name: http, containerPort: 8080}
          resources: {{ toJson .Values.api.resources }}
          # A migration may take an hour.
          startupProbe:
            httpGet: {path: /actuator/health/liveness, port: http}
            periodSeconds: 3
            failureThreshold: 1200
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: http}
            timeoutSeconds: 5
