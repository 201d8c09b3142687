apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: esclusa
  labels:
    # Remove this to serve clients outside the cluster, once the ingress has TLS.
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    metadata:
      annotations:
        # Each instance takes up to 9 database connections, and PostgreSQL allows 100 by default.
        autoscaling.knative.dev/max-scale: "8"
        # Long polls and held calls count as concurrent requests, but cost little.
        autoscaling.knative.dev/target: "1000"
    spec:
      # Esclusa sheds load itself, by account. A limit here would let one account's calls crowd out the rest.
      containerConcurrency: 0
      containers:
        - name: esclusa
          image: esclusa
          ports:
            - containerPort: 8080
          env:
            - name: ESCLUSA_DB_URL
              valueFrom:
                secretKeyRef: {name: esclusa, key: ESCLUSA_DB_URL}
            - name: ESCLUSA_MASTER_KEY
              valueFrom:
                secretKeyRef: {name: esclusa, key: ESCLUSA_MASTER_KEY}
            - name: ESCLUSA_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {name: esclusa, key: ESCLUSA_ADMIN_TOKEN}
            - name: QUARKUS_DATASOURCE_REACTIVE_MAX_SIZE
              value: "8"
          readinessProbe:
            httpGet: {path: /q/health/ready}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
