#!/bin/sh
# Install aetio as a user would, from a wheel and then from a git URL, and run its jobs outside the checkout.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH AETIO_WORK
export AETIO_CACHE="$work/cache"

# A repository of its own, so that the files are checked as they stand, committed or not.
git init --quiet --bare source.git
snapshot() { git -C "$root" --git-dir "$work/source.git" --work-tree . -c user.name=check -c user.email=check@localhost "$@"; }
snapshot add --all
snapshot commit --quiet --no-gpg-sign --message snapshot

"${PYTHON:-python3}" -m venv venv
pip() { venv/bin/python -m pip --quiet --disable-pip-version-check "$@"; }
aetio() { "$work/venv/bin/aetio" "$@"; }

run_jobs() (
    aetio samples "$1"
    cd "$1"
    export AETIO_INDEX=index
    aetio index add abstracts.jsonl
    aetio causes jaundice | grep choledocholithiasis
    aetio verify jaundice "hepatitis A" | grep "Verified: 1"
    aetio bootstrap suggest --seed jaundice choledocholithiasis | grep -F "[effect] was caused by [cause]"
    aetio differential evaluate answers.jsonl --output answers.html >/dev/null
    aetio ehr train patients.csv --task heart-failure --output agent.toml
    aetio ehr predict patients.csv --agent agent.toml --patient P004 --report forecast.html | grep "the odds"
    aetio index embed 2>&1 | grep "needs an extra"
    "$work/venv/bin/python" -c "
import aetio, aetio.bootstrap_ui.app as app, pathlib
assert 'site-packages' in aetio.__file__ and pathlib.Path(app.__file__).with_name('static').joinpath('htmx.min.js').exists()"
)

pip wheel --no-deps --wheel-dir . "$root"
pip install --no-compile --constraint "$root/constraints.txt" aetio-*.whl
if pip show torch 2>/dev/null; then
    echo "The plain install brings PyTorch." >&2
    exit 1
fi
run_jobs from-wheel

pip uninstall --yes aetio
pip install --constraint "$root/constraints.txt" "git+file://$work/source.git"
run_jobs from-git
echo "aetio installs and runs from a wheel and from git."
