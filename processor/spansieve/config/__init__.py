"""The settings, and the small services that every other package uses.

Settings: `settings` has the top level and `load` reads it. `section` is the base class of the sections, which are in
`assemble`, `detect`, `mask`, `normalise`, `scores` and `sidecar`. A field's comment is its line in docs/settings.md.
Services: `keys` (the secret key), `errors` (failures shown to the user), `logs` and `counters`.
"""
