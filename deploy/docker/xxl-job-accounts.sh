# Sourced by the MySQL image's entry point. Removes the schema's sample jobs and its well-known password.
docker_process_sql <<SQL
DELETE FROM xxl_job.xxl_job_info;
DELETE FROM xxl_job.xxl_job_group;
UPDATE xxl_job.xxl_job_user SET password = SHA2('$THUMBS_XXL_ADMIN_PASSWORD', 256) WHERE username = 'admin';
CREATE USER 'xxl_job'@'%' IDENTIFIED BY '$THUMBS_XXL_DB_PASSWORD';
GRANT ALL ON xxl_job.* TO 'xxl_job'@'%';
SQL
