"""Keeps the local Flink's ports off the network.

Flink reaches its Python workers through Beam, whose six unauthenticated gRPC servers listen on
every interface. Neither has a setting against that, so a private field of the JDK is changed.
"""

from pyflink.java_gateway import get_gateway

from dockcast.errors import DockcastError


def confine_to_loopback() -> None:
    """Make this JVM's wildcard address mean loopback, or raise."""
    net = get_gateway().jvm.java.net
    loopback = net.InetAddress.getLoopbackAddress()
    implementation = loopback.getClass().getSuperclass().getDeclaredField("impl")
    implementation.setAccessible(True)
    addresses = implementation.get(None)
    wildcard = addresses.getClass().getDeclaredField("anyLocalAddress")
    wildcard.setAccessible(True)
    wildcard.set(addresses, loopback)
    if not net.InetSocketAddress(0).getAddress().isLoopbackAddress():
        raise DockcastError("This Java would open Flink's ports to the network. Use OpenJDK 17.")
