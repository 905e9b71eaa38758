package dev.colonnade.scheduler.lift;

import java.lang.constant.ConstantDescs;

/** A place in the user's code. The line is 0 where it is not known. */
record Site(Class<?> owner, String method, int line) {
    @Override
    public String toString() {
        String type = owner.getName().substring(owner.getName().lastIndexOf('.') + 1);
        String place;
        if (method.startsWith("lambda$")) {
            place = "the lambda in " + type + "." + method.split("\\$", -1)[1];
        } else {
            place = method.equals(ConstantDescs.INIT_NAME) ? "the constructor of " + type : type + "." + method;
        }
        return line > 0 ? place + ", line " + line + "," : place;
    }
}
