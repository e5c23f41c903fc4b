{{- $name := printf "%s-worker" .Release.Name }}
{{- $scaling := .Values.worker.autoscaling }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  labels: {{- include "dryrack.labels" (list . "worker") | nindent 4 }}
spec:
  {{- if not $scaling.enabled }}
  replicas: {{ .Values.worker.replicas }}
  {{- end }}
  selector:
    matchLabels: {{- include "dryrack.labels" (list . "worker") | nindent 6 }}
  template:
    metadata:
      labels: {{- include "dryrack.labels" (list . "worker") | nindent 8 }}
    spec:
      {{- include "dryrack.pod" . | nindent 6 }}
      nodeSelector: {{ toJson .Values.worker.nodeSelector }}
      tolerations: {{ toJson .Values.worker.tolerations }}
      containers:
        - name: worker
          args: [worker, --threads, {{ quote .Values.worker.threads }}, --alive-file, /tmp/alive]
          {{- include "dryrack.container" . | nindent 10 }}
          resources: {{ toJson .Values.worker.resources }}
          # The file outlives a container that is restarted, so both probes look at its age.
          startupProbe:
            exec: &alive {command: [sh, -c, "find /tmp/alive -mmin -1 | grep -q ."]}
            periodSeconds: 3
            failureThreshold: 1200
          livenessProbe:
            exec: *alive
            timeoutSeconds: 5
{{- if $scaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: {{ $name }}
  labels: {{- include "dryrack.labels" (list . "worker") | nindent 4 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ $name }}}
  minReplicas: {{ $scaling.minReplicas }}
  maxReplicas: {{ $scaling.maxReplicas }}
  metrics:
    - type: External
      external:
        metric: {name: dryrack_queue_points}
        target: {type: AverageValue, averageValue: {{ int $scaling.pointsPerWorker | quote }}}
{{- end }}
