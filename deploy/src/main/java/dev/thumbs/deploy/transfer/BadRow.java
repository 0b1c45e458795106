package dev.thumbs.deploy.transfer;

/** Why one row can't be imported. */
final class BadRow extends RuntimeException {

    private static final long serialVersionUID = 1L;

    BadRow(String cause) {
        super(cause, null, false, false);
    }

    BadRow(String column, String cell, String why) {
        this("%s \"%.60s\" %s".formatted(column, cell, why));
    }
}
