# Build the image from the Dockerfile, and push it to a registry that the cluster can reach.
image:
  name: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# The name of a Secret that you have made, with these keys:
#   database         a JDBC URL, with its user and password
#   admin-token      a long random secret
#   direct-database  optional: a URL past the pooler, if the first leads to one
secret: ""

# Further settings by their names in docs/operations.md, such as `limits.points: "50000"`.
settings: {}

api:
  replicas: 2
  # The names that users reach it by. The Service's own are always allowed.
  hosts: []
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {memory: 1Gi}

worker:
  threads: 4
  replicas: 2
  resources:
    requests: {cpu: "4", memory: 4Gi}
    limits: {memory: 4Gi}
  nodeSelector: {}
  tolerations: []
  # Needs an adapter that serves dryrack_queue_points as an external metric.
  autoscaling:
    enabled: false
    minReplicas: 1
    maxReplicas: 16
    pointsPerWorker: 1000
