apiVersion: v2
name: spansieve
description: A gateway of spansieve replicas, which normalise, mask and score LLM traces
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.27.0-0"
