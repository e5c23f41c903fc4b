#!/bin/sh
# Four MPI hosts on one machine, each in a network namespace, joined by a bridge in a fifth. node3 sends slowly.
#   namespaces.sh up|down PREFIX
#   namespaces.sh launch PREFIX MPIRUN-ARGUMENTS...
set -eu
action=$1 prefix=$2
shift 2
hub=$prefix-hub

case $action in
up)
  ip netns add "$hub"
  ip -n "$hub" link set lo up
  ip -n "$hub" link add br0 type bridge
  ip -n "$hub" address add 10.77.0.254/24 dev br0
  ip -n "$hub" link set br0 up
  for n in 1 2 3 4; do
    host=$prefix-node$n rate=400mbit
    [ $n = 3 ] && rate=100mbit
    ip netns add "$host"
    ip -n "$hub" link add port$n type veth peer name eth0 netns "$host"
    ip -n "$hub" link set port$n master br0 up
    ip -n "$host" address add 10.77.0.$n/24 dev eth0
    ip -n "$host" link set lo up
    ip -n "$host" link set eth0 up
    tc -n "$host" qdisc add dev eth0 root tbf rate $rate burst 128kb latency 10ms
  done
  ;;
down)
  for name in hub node1 node2 node3 node4; do ip netns delete "$prefix-$name" || true; done
  ;;
launch)
  exec ip netns exec "$hub" mpirun --allow-run-as-root --host 10.77.0.1,10.77.0.2,10.77.0.3,10.77.0.4 \
    --bind-to none --mca btl tcp,self --mca pml ob1 --mca mpi_yield_when_idle 1 --mca plm_rsh_no_tree_spawn 1 \
    --mca plm_rsh_agent "sh $0 enter $prefix" "$@"
  ;;
enter)
  # In place of ssh: an address, and then a command for a shell.
  name=node${1##*.}
  shift
  exec ip netns exec "$prefix-$name" unshare --uts sh -c "hostname $name; $*"
  ;;
esac
