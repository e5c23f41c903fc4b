#!/bin/sh
# A CI step that judges a folder of benchmark logs, and writes a test case for each host.
#
#   examples/ci/check-cluster.sh LOGS REPORT.xml [options of dryrack check]
#
# It needs no server. It exits with 1 if a host is slow, broken or missing, and with 2 if a log could not be judged.
# Publish the report whether or not it failed: in GitLab as artifacts:reports:junit, and in Jenkins with junit.
set -eu

logs=$1
report=$2
shift 2
exec "${DRYRACK:-dryrack}" check "$logs" --format junit "$@" >"$report"
