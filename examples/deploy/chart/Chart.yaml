apiVersion: v2
name: dryrack
description: Dryrack's API and workers, on a PostgreSQL of your own.
type: application
version: 0.2.0
kubeVersion: ">=1.25.0-0"
