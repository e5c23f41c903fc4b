{{/* Labels of one part, given as (list . "api"). */}}
{{- define "dryrack.labels" -}}
app.kubernetes.io/name: dryrack
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{/* What both parts' pods have. It meets the restricted Pod Security Standard. */}}
{{- define "dryrack.pod" -}}
automountServiceAccountToken: false
enableServiceLinks: false
terminationGracePeriodSeconds: 45
{{- with .Values.image.pullSecrets }}
imagePullSecrets: {{ toJson . }}
{{- end }}
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  seccompProfile: {type: RuntimeDefault}
volumes:
  - {name: tmp, emptyDir: {}}
{{- end }}

{{/* What both parts' containers have. It ends in the list of variables, so that a part can add to it. */}}
{{- define "dryrack.container" -}}
{{- $secret := required "secret must name a Secret with the keys database and admin-token" .Values.secret -}}
image: {{ required "image.name must name an image that was built from the Dockerfile" .Values.image.name | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
volumeMounts:
  - {name: tmp, mountPath: /tmp}
env:
  - name: DRYRACK_DATABASE
    valueFrom: {secretKeyRef: {name: {{ quote $secret }}, key: database}}
  - name: DRYRACK_DIRECT_DATABASE
    valueFrom: {secretKeyRef: {name: {{ quote $secret }}, key: direct-database, optional: true}}
  {{- $settings := list }}
  {{- range $name, $value := .Values.settings }}
  {{- $settings = append $settings (printf "%s=%s" $name $value) }}
  {{- end }}
  - {name: DRYRACK_SET, value: {{ join ";" $settings | quote }}}
{{- end }}
