{{- $secret := required "existingSecret is required: name a Secret that holds the key, such as one made by `kubectl create secret generic spansieve --from-literal=key=$(openssl rand -hex 32)`" .Values.existingSecret }}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "spansieve.metadata" . | nindent 2 }}
spec:
  serviceName: {{ include "spansieve.name" . }}
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ .Values.replicas }}
  {{- end }}
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      {{- include "spansieve.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "spansieve.selector" . | nindent 8 }}
      annotations:
        # spansieve reloads these settings while it runs, so they are left out of the checksum that restarts the pods.
        {{- $reloaded := list "names" "content" "detect" "mask" "normalise" "prices" "scores" "rules" "policies" "assemble" }}
        {{- $fixed := include "spansieve.config" . | fromYaml }}
        {{- if .Values.config.reload_seconds }}{{ range $reloaded }}{{ $_ := unset $fixed . }}{{ end }}{{ end }}
        checksum/config: {{ toYaml $fixed | sha256sum | quote }}
        {{- with .Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      {{- include "spansieve.pod" (list . "spansieve.selector") | nindent 6 }}
      terminationGracePeriodSeconds: {{ .Values.terminationGracePeriodSeconds }}
      {{- with .Values.affinity }}
      affinity:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      containers:
        - name: spansieve
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: [serve]
          env:
            - {name: SPANSIEVE_CONFIG, value: /etc/spansieve/config/config.yaml}
            - {name: SPANSIEVE_KEY_FILE, value: /etc/spansieve/secret/key}
            {{- if .Values.existingSecretTokenKey }}
            - {name: SPANSIEVE_ACCESS__TOKEN_FILE, value: /etc/spansieve/secret/token}
            {{- end }}
            {{- with .Values.extraEnv }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            - {name: otlp-grpc, containerPort: 4317}
            - {name: otlp-http, containerPort: 4318}
            - {name: admin, containerPort: 9464}
          startupProbe:
            httpGet: {path: /readyz, port: admin}
            periodSeconds: 2
            failureThreshold: 90
          readinessProbe:
            httpGet: {path: /readyz, port: admin}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: admin}
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/spansieve/config, readOnly: true}
            - {name: secret, mountPath: /etc/spansieve/secret, readOnly: true}
            - {name: data, mountPath: /var/lib/spansieve}
            - {name: tmp, mountPath: /tmp}
            {{- with .Values.extraVolumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
      volumes:
        - name: config
          configMap:
            name: {{ include "spansieve.name" . }}
        - name: secret
          secret:
            secretName: {{ $secret | quote }}
            defaultMode: 0440
            items:
              - key: {{ .Values.existingSecretKey | quote }}
                path: key
              {{- with .Values.existingSecretTokenKey }}
              - key: {{ . | quote }}
                path: token
              {{- end }}
        - name: tmp
          emptyDir: {medium: Memory, sizeLimit: 16Mi}
        {{- with .Values.extraVolumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
  # A replica that is removed keeps its volume, and sends the data still queued there when it is started again.
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.persistence.storageClass }}
        storageClassName: {{ . | quote }}
        {{- end }}
        resources:
          requests:
            storage: {{ .Values.persistence.size }}
