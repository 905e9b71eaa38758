package dev.colonnade.scheduler.lift;

import java.lang.constant.ConstantDescs;

/** A place in the user's code. The line is 0 where it is not known. */
record Site(Class<?> owner, String method, int line) {
    @Override
    public String toString() {
        String type = owner.getName().substring(owner.getName().lastIndexOf('.') + 1);
        String place;
        if (method.startsWith("lambda$")) {
            // javac puts the enclosing method's name before the number, and ecj does not.
            String[] parts = method.split("\\$", -1);
            place = "the lambda in " + type + (parts.length > 2 ? "." + parts[1] : "");
        } else {
            place = method.equals(ConstantDescs.INIT_NAME) ? "the constructor of " + type : type + "." + method;
        }
        return line > 0 ? place + ", line " + line + "," : place;
    }
}
