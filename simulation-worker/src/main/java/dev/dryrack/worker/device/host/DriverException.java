package dev.dryrack.worker.device.host;

/** A driver refused a call, or a device computed the wrong answer. */
final class DriverException extends RuntimeException {
    DriverException(String message) {
        super(message);
    }

    static void check(int status, String what) {
        if (status != 0) {
            throw new DriverException(
                    "the driver could not " + what + ": " + meaning(status) + "OpenCL error " + status);
        }
    }

    private static String meaning(int status) {
        return switch (status) {
            case -2 -> "the device is not available, ";
            case -4 -> "the device's memory is full, ";
            case -5 -> "it ran out of resources, ";
            case -6 -> "the host's memory is full, ";
            default -> "";
        };
    }
}
