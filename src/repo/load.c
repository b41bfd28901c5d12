#include "repo/load.h"

#include "repo/data.h"
#include "repo/image.h"
#include "repo/package_list.h"
#include "repo/prepare.h"

Repo *repository_load(const Repository *repository, Pool *pool, GError **error)
{
    Repo *repo = repo_create(pool, repository->name);
    const RepositoryData *data = repository->data;
    if (data->package_list ? package_list_load(data->package_list->str, data->arch, repo, error)
                           : image_load(data->image, IMAGE_PACKAGES, repo, error))
        return repo;
    repo_free(repo, 1);
    repository_prefix_error(repository, error);
    return NULL;
}

gboolean repository_load_files(const Repository *repository, Repo *repo, GError **error)
{
    const RepositoryData *data = repository->data;
    if (!data->has_file_lists || !repo->nsolvables)
        return TRUE;
    return ((data->files_image || repository_prepare_files(repository, error)) &&
            image_load(data->files_image, IMAGE_FILES, repo, error)) ||
           repository_prefix_error(repository, error);
}
