# The official MySQL image, which on its first start also sets up XXL-Job's database.
FROM mysql:8.4.7
ADD --chmod=644 --checksum=sha256:aa08c3fd66e851543378e96f1ca925d71a728af6d5dc5deca44375cca594ba7d \
    https://raw.githubusercontent.com/xuxueli/xxl-job/3.3.2/doc/db/tables_xxl_job.sql \
    /docker-entrypoint-initdb.d/1-xxl-job-schema.sql
COPY --chmod=644 xxl-job-accounts.sh /docker-entrypoint-initdb.d/2-xxl-job-accounts.sh
