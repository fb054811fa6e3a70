#!/usr/bin/env bash
# Usage: fixed_layout.sh COMMAND...
# Runs the command without address randomisation, where the system allows that. Older sanitizer runtimes
# crash under the wider randomisation of newer kernels, and Debian's wine now and then fails to start,
# when Linux happens to put its heap at an address that Windows reserves.
if setarch "$(uname -m)" -R true 2>/dev/null; then
    exec setarch "$(uname -m)" -R "$@"
fi
exec "$@"
