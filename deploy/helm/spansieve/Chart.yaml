apiVersion: v2
name: spansieve
description: Replicas of spansieve, which normalise, mask and score LLM traces, behind a gateway that keeps traces whole
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.27.0-0"
