packages:
  - packages/*
  - benchmarks
  - docs
  - test

# Tests and examples anywhere in the repository import our packages, and what the tests share, by name.
publicHoistPattern:
  - "@tercet/*"
  - "@modelcontextprotocol/*"
  - fast-check
  - zod

# Manifests name plain versions, so that any package manager can pack them.
linkWorkspacePackages: true

autoInstallPeers: false

# No dependency needs its install script.
onlyBuiltDependencies: []

# llama.cpp's GPU builds are hundreds of megabytes each, and the tests use the CPU.
# The JSON Schema validator is bundled without its native addon.
ignoredOptionalDependencies:
  - "@ata-validator/*"
  - "@node-llama-cpp/*-cuda"
  - "@node-llama-cpp/*-cuda-ext"
  - "@node-llama-cpp/*-vulkan"

# It only bundles declarations that are already compiled, and never loads the compiler.
peerDependencyRules:
  allowedVersions:
    rolldown-plugin-dts>typescript: "7"
